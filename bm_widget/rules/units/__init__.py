"""What each class of unit does on its card."""

"""The tutorial: its steps, reading them from data, and the guide that leads through them."""

"""What Python and the browser say to each other. The TypeScript types are generated from here."""

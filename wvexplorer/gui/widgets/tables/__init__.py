"""Tables and matrices on the screen."""

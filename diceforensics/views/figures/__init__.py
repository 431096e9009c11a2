"""Vector figures. They hold no user's text, and never rely on colour alone."""

"""One drawing of each page, for the PDF, the screens and the camera."""

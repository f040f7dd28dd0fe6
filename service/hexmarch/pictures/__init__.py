"""Maps drawn as SVG and PNG."""

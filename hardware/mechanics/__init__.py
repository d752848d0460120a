"""The printed, cut and paper parts. See docs/printing.md."""

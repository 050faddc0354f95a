"""The lesson as files for any web host, with the same Python running in the browser. See docs/export.md."""

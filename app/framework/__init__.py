"""What every chapter is built on: settings, outputs, updates and pages. It knows no chapter, and no server."""

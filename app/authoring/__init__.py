"""Reading the files that lecturers write, so that each fault is named with its file, its line and its cure."""

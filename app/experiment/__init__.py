"""The experiment document, and the runs, edits and reports made from it."""

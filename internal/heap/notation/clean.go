package notation

// Clean undoes what editors, papers and shells do to typed text, for the readers
// of other notations.
func Clean(text string) string { return clean(text) }

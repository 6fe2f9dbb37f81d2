package graphfile

import "strings"

// A file may hold figures as they are written in an argument, one on a line. The
// caller knows that notation, so each record has the text and no graph.

func resemblesNotation(d *document) bool {
	for l := range d.lines() {
		if !d.isNotation(strings.TrimSpace(l.text)) {
			return false
		}
	}
	return d.firstLine().number > 0
}

func readNotation(d *document) (reading, error) {
	var found reading
	for l := range d.lines() {
		if err := d.hold(bytesPerRecord + bytesPerPin*int64(len(l.text))/4); err != nil { // a name and its signs take four characters
			return reading{}, err
		}
		found.records = append(found.records, Record{Code: strings.TrimSpace(l.text)})
	}
	return found, nil
}

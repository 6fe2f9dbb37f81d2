//go:build !(amd64 || arm64) || purego

package kernel

func sift(_ instructionSet, seen *Page, page, limit int, p *Pairs, first, end int) {
	siftPortable(seen, page, limit, p, first, end)
}

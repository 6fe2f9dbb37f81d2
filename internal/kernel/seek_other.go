//go:build !(amd64 || arm64) || purego

package kernel

func seek(_ instructionSet, w *Watchlist, p *Pairs, first, end int) int {
	return seekPortable(w, p, first, end)
}

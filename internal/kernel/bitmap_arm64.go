//go:build !purego

package kernel

func put(set instructionSet, words []uint64, stride, bits int, numbers []uint16) {
	if set == portable {
		putPortable(words, stride, bits, numbers)
		return
	}
	putNEON(&words[0], stride, bits, numbers)
}

func equalTo(set instructionSet, dst *Stretch, words []uint64, stride, bits int, number uint16) {
	if set == portable {
		equalToPortable(dst, words, stride, bits, number)
		return
	}
	equalToNEON(dst, &words[0], stride, bits, int(number))
}

func above(set instructionSet, dst, among *Stretch, words []uint64, stride, bits int, number uint16) {
	if set == portable {
		abovePortable(dst, among, words, stride, bits, number)
		return
	}
	aboveNEON(dst, &words[0], stride, bits, int(number), among)
}

func comb(set instructionSet, dst *Stretch, src *[StretchWords + 1]uint64, teeth uint64) {
	if set == portable {
		combPortable(dst, src, teeth)
		return
	}
	combNEON(dst, src, teeth)
}

func sweep(set instructionSet, need *Stretch, bitmaps []uint64, at int, views []int32) bool {
	if set == portable {
		return sweepPortable(need, bitmaps, at, views)
	}
	return sweepNEON(need, &bitmaps[at], views)
}

func cover(set instructionSet, need, bitmaps []uint64, at int, views []View) bool {
	if set == portable || len(need) == 0 {
		return coverPortable(need, bitmaps, at, views)
	}
	return coverNEON(need, &bitmaps[at], views)
}

//go:noescape
func putNEON(words *uint64, stride, bits int, numbers []uint16)

//go:noescape
func equalToNEON(dst *Stretch, words *uint64, stride, bits, number int)

//go:noescape
func aboveNEON(dst *Stretch, words *uint64, stride, bits, number int, among *Stretch)

//go:noescape
func combNEON(dst *Stretch, src *[StretchWords + 1]uint64, teeth uint64)

//go:noescape
func sweepNEON(need *Stretch, bitmaps *uint64, views []int32) bool

//go:noescape
func coverNEON(need []uint64, bitmaps *uint64, views []View) bool

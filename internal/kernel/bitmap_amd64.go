//go:build !purego

package kernel

func put(set instructionSet, words []uint64, stride, bits int, numbers []uint16) {
	if set == portable {
		putPortable(words, stride, bits, numbers)
		return
	}
	putAVX2(&words[0], stride, bits, numbers)
}

func equalTo(set instructionSet, dst *Stretch, words []uint64, stride, bits int, number uint16) {
	if set == portable {
		equalToPortable(dst, words, stride, bits, number)
		return
	}
	equalToAVX2(dst, &words[0], stride, bits, int(number))
}

func above(set instructionSet, dst, among *Stretch, words []uint64, stride, bits int, number uint16) {
	if set == portable {
		abovePortable(dst, among, words, stride, bits, number)
		return
	}
	aboveAVX2(dst, &words[0], stride, bits, int(number), among)
}

func comb(set instructionSet, dst *Stretch, src *[StretchWords + 1]uint64, teeth uint64) {
	if set == portable {
		combPortable(dst, src, teeth)
		return
	}
	combAVX2(dst, src, teeth)
}

func sweep(set instructionSet, need *Stretch, bitmaps []uint64, at int, views []int32) bool {
	if set == portable {
		return sweepPortable(need, bitmaps, at, views)
	}
	return sweepAVX2(need, &bitmaps[at], views)
}

//go:noescape
func putAVX2(words *uint64, stride, bits int, numbers []uint16)

//go:noescape
func equalToAVX2(dst *Stretch, words *uint64, stride, bits, number int)

//go:noescape
func aboveAVX2(dst *Stretch, words *uint64, stride, bits, number int, among *Stretch)

//go:noescape
func combAVX2(dst *Stretch, src *[StretchWords + 1]uint64, teeth uint64)

//go:noescape
func sweepAVX2(need *Stretch, bitmaps *uint64, views []int32) bool

//go:build !(amd64 || arm64) || purego

package kernel

func hasFastLookup(instructionSet) bool { return false }

func spreadNibbles(_ instructionSet, planes []byte, stride int, codes *[Run]uint16, stamps []int64, stamp int64) {
	spreadNibblesPortable(planes, stride, codes, stamps, stamp)
}

func lookup(_ instructionSet, dst []byte, stride int, src []byte, at int, steps []Step, distances []int32, flips []uint8, runs int) {
	lookupPortable(dst, stride, src, at, steps, distances, flips, runs)
}

//go:build !(amd64 || arm64) || purego

package kernel

func settle(_ instructionSet, r *Recurrence, codes []uint16, at, count int) int {
	return settlePortable(r, codes, at, count)
}

func interleave(_ instructionSet, dst *[Run]uint32, planes []byte, stride int) {
	interleavePortable(dst, planes, stride)
}

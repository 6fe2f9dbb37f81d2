//go:build !amd64 || purego

package kernel

func digest(_ instructionSet, hash uint64, bytes []byte, _ int) uint64 {
	return digestPortable(hash, bytes)
}

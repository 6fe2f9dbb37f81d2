//go:build !(amd64 || arm64) || purego

package kernel

func skipBytePairs(instructionSet, []byte, []byte, byte) int { return 0 }

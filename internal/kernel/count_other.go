//go:build !(amd64 || arm64) || purego

package kernel

func hasFastCount(instructionSet) bool { return false }

func countSome(instructionSet, []byte, byte) (counts [2]int, done int) { return counts, 0 }

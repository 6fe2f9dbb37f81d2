//go:build !(amd64 || arm64) || purego

package kernel

func insertSomeParity(instructionSet, []uint16, []uint16, uint16, uint) int { return 0 }

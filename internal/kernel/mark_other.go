//go:build !(amd64 || arm64) || purego

package kernel

func mark(_ instructionSet, marks *Marks, numbers []uint16, at int, probes []Probe) {
	markPortable(marks, numbers, at, probes)
}

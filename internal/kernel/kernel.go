// Package kernel holds the inner loops of the engines. Each has a portable twin,
// which defines it, and vector versions: on amd64 they are chosen at run time, and on
// arm64 they use NEON. The purego build tag removes all assembly. Kernels know no rules.
//
// The vector versions check no bounds: a call must be one that the portable twin
// would finish without a panic.
package kernel

// An instructionSet names the kernels that a processor can run.
type instructionSet int

const (
	portable instructionSet = iota
	avx2
	avx512 // with the VBMI, VBMI2 and GFNI extensions
	neon
)

// Name returns the instruction set in use: "portable", "avx2", "avx512" or "neon".
func Name() string { return setNames[best] }

var setNames = [...]string{"portable", "avx2", "avx512", "neon"}

// VectorBytes returns the width of the registers in use.
func VectorBytes() int { return [...]int{8, 32, 64, 16}[best] }

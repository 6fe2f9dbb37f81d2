//go:build !purego

package kernel

import (
	"os"
	"os/exec"
	"testing"
)

// The AVX2 kernels use each of these extensions, and a virtual machine may hide any one.
func TestVectorKernelsNeedEveryExtension(t *testing.T) {
	const child = "KAYLES_TEST_WITHOUT_EXTENSION"
	if os.Getenv(child) != "" {
		if Name() != "portable" {
			t.Errorf("the kernels are %s", Name())
		}
		return
	}
	for _, extension := range []string{"avx2", "bmi1", "bmi2", "popcnt"} {
		again := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		again.Env = append(os.Environ(), child+"=1", "GODEBUG=cpu."+extension+"=off")
		if output, err := again.CombinedOutput(); err != nil {
			t.Errorf("without %s: %v\n%s", extension, err, output)
		}
	}
}

//go:build ignore

// Kernels prints the instruction set that the engines use on this machine.
package main

import (
	"fmt"

	"github.com/kayles-go/kayles/internal/kernel"
)

func main() { fmt.Println(kernel.Name()) }

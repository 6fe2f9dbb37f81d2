//go:build !linux || !cgo

package main

// saveAddresses has nothing to do without the C library of Linux.
func saveAddresses() {}

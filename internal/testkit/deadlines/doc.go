// Package deadlines tests that every solver stops when its time is up. CI also runs it
// as WebAssembly, where a busy loop would keep the deadline's timer from firing.
package deadlines

// Package terms works on any sequence of integers, whether or not it comes from a
// game. It looks for the sequence's period, and reads and writes the b-files of the
// On-Line Encyclopedia of Integer Sequences.
//
// No theorem covers a list of numbers, so a period found here is apparent at best:
// the next term may break it. For the values of a game, [kayles.Sequence.Period]
// can give a proof.
package terms

package kayles

import (
	"context"
	"io"

	"github.com/kayles-go/kayles/internal/base/fault"
)

// WriteCertificate writes the proof that [Sequence.Period] has found, as JSON that
// package checker verifies without any of this package's code. The format is in
// docs/certificates.md. Nothing is written until the whole of it is ready.
//
// With no period proved yet, the error matches [ErrInvalid]. Two kinds of proof have no
// certificate, and give [ErrUnsupported]: that of a saltus in a game that splits heaps,
// and one by the window theorem for a code that begins with "4!.".
func (s *Sequence) WriteCertificate(ctx context.Context, w io.Writer) error {
	if w == nil {
		return fault.Nil("writer")
	}
	c, err := s.inner().Certificate(ctx)
	if err != nil {
		return err
	}
	text, err := c.Encode()
	if err != nil {
		return err
	}
	_, err = w.Write(text)
	return err
}

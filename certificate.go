package kayles

import (
	"context"
	"io"

	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/rule"
	"github.com/kayles-go/kayles/internal/heap/store/certificate"
)

// WriteCertificate writes the proof that [Sequence.Period] has found, as JSON that
// package checker verifies without any of this package's code. The format is in
// docs/certificates.md. Nothing is written until the whole of it is ready.
//
// With no period proved yet, the error matches [ErrInvalid]. Every proof has a
// certificate but that of a saltus in a game that splits heaps, which gives [ErrUnsupported].
func (s *Sequence) WriteCertificate(ctx context.Context, w io.Writer) error {
	if w == nil {
		return fault.Nil("writer")
	}
	c, err := s.certify(ctx)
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

func (s *Sequence) certify(ctx context.Context) (*certificate.Certificate, error) {
	found, err := s.Period(ctx, 1)
	if err != nil {
		return nil, err
	}
	if found.Status != Proved {
		return nil, fault.Invalidf("no period of %s has been proved, so there is no certificate", fault.Quote(s.Game().String()))
	}
	if game, scale := s.Game().Dilation(); scale > 1 {
		base := NewSequence(game)
		if _, err := base.Period(ctx, 0); err != nil {
			return nil, err
		}
		c, err := base.certify(ctx)
		if err != nil {
			return nil, err
		}
		return c.Dilated(rule.Of(s.Game()), scale, found.Preperiod, found.Period), nil
	}
	return certificate.New(ctx, certificate.Proof{
		Rule: rule.Of(s.Game()), Preperiod: found.Preperiod, Period: found.Period, Saltus: uint64(found.Saltus),
		Theorem: found.Theorem, Heaps: found.ProofHeaps,
		Read: func(ctx context.Context, dst []uint32, first int64) error {
			values, err := s.Values(ctx, first, first+int64(len(dst))-1)
			for i, value := range values {
				dst[i] = uint32(value)
			}
			return err
		},
	})
}

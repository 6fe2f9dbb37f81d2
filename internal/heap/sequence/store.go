package sequence

import (
	"sync"
	"sync/atomic"

	"github.com/kayles-go/kayles/internal/heap/proof/period"
)

// A store holds the latest that is Known, for any goroutine to read.
type store struct {
	latest  atomic.Pointer[Known]
	writing sync.Mutex
}

// publish replaces what is known, but never a proof.
func (s *store) publish(known Known) *Known {
	s.writing.Lock()
	defer s.writing.Unlock()
	if old := s.latest.Load(); old != nil && old.Proof.Proved {
		known.Proof = old.Proof
	}
	s.latest.Store(&known)
	return &known
}

// accept adds a proof that was found without the stored values.
func (s *store) accept(proof period.Result) *Known {
	s.writing.Lock()
	defer s.writing.Unlock()
	known := *s.latest.Load()
	known.Proof = proof
	s.latest.Store(&known)
	return &known
}

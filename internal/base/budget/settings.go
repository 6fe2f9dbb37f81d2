package budget

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/seal"
)

// Settings are what a user has asked for.
type Settings struct {
	Budget
	Checkpoint string // a file's path, or ""
	Source     Source // if not nil, it stands in for a Sequence's engine
}

// A Source fills dst with the values of the heaps from first on.
type Source func(ctx context.Context, dst []uint32, first int64) error

// A Setting changes one thing. The root package's Setting holds one, which may be nil.
type Setting func(*Settings)

// Read applies a user's settings to the defaults.
func Read[S seal.Holder[Setting]](settings []S) Settings {
	var s Settings
	for _, setting := range settings {
		if apply := seal.Open(setting); apply != nil {
			apply(&s)
		}
	}
	s.Budget = s.withDefaults()
	return s
}

// New returns the budget of a job with the given settings.
func New[S seal.Holder[Setting]](settings ...S) Budget { return Read(settings).Budget }

// Default returns the budget of a job without settings.
func Default() Budget { return Budget{}.withDefaults() }

// Setting returns the setting that makes another solver a part of b's job. A job
// passes on this alone, and so never its user's checkpoint.
func (b Budget) Setting() Setting { return func(s *Settings) { s.Budget = b } }

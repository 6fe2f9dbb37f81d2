package sequence

import (
	"context"
	"sync"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/heap/proof/window"
	"github.com/kayles-go/kayles/internal/heap/table"
)

const (
	// pieceSize is how many values are computed again at a time. It divides a page.
	pieceSize = 1 << 16
	// A cache takes up to mostCached bytes, which hold the preperiod and period of 0.104,
	// and at most this share of the memory that is left.
	mostCached = 256 << 20
	cacheShare = 4
)

// A cache keeps the streamed values that readers have asked for. It is safe for
// concurrent use.
type cache struct {
	reading sync.RWMutex // guards pieces and account
	pieces  map[int64]*table.Table
	account *budget.Account

	filling turn // guards the rest
	replays replayer
	bytes   int64
}

func newCache(s *space, b budget.Budget) *cache {
	return &cache{pieces: map[int64]*table.Table{}, filling: newTurn(), replays: replayer{space: s}, account: b.Open()}
}

// piece returns the values of the pieceSize heaps from number*pieceSize on.
func (c *cache) piece(ctx context.Context, marks window.Marks, number int64) (*table.Table, error) {
	if piece := c.cached(number); piece != nil {
		return piece, nil
	}
	if err := c.filling.take(ctx); err != nil {
		return nil, err
	}
	defer c.filling.release()
	if piece := c.cached(number); piece != nil { // another reader was quicker
		return piece, nil
	}
	piece := new(table.Table)
	if err := c.replays.appendTo(ctx, piece, marks, number*pieceSize, (number+1)*pieceSize); err != nil {
		return nil, err
	}
	c.keep(number, piece)
	return piece, nil
}

func (c *cache) cached(number int64) *table.Table {
	c.reading.RLock()
	defer c.reading.RUnlock()
	return c.pieces[number]
}

// keep adds a piece, and forgets others at random if there is no room for it.
func (c *cache) keep(number int64, piece *table.Table) {
	c.reading.Lock()
	defer c.reading.Unlock()
	room := min(c.account.Room()/cacheShare, mostCached)
	for old, dropped := range c.pieces {
		if c.bytes+piece.Bytes() <= room || len(c.pieces) <= mostCursors {
			break
		}
		c.bytes -= dropped.Bytes()
		delete(c.pieces, old)
	}
	c.pieces[number], c.bytes = piece, c.bytes+piece.Bytes()
	c.account.Hold(c.bytes + c.replays.bytes())
}

// release gives back the memory of a cache whose stream is no longer current. Readers
// that still have the stream go on with a few pieces, which the job is not charged for.
func (c *cache) release() {
	c.reading.Lock()
	defer c.reading.Unlock()
	c.account.Hold(0)
	c.account = budget.Budget{}.Open()
}

package sequence

import (
	"context"

	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
	"github.com/kayles-go/kayles/internal/heap/engine"
	"github.com/kayles-go/kayles/internal/heap/table"
)

// A grower has an engine extend a table, within the job's memory.
type grower struct {
	job
	values    *table.Table
	shared    int64 // bytes of the table that another grower answers for
	newEngine newEngine
	engine    engine.Engine // made when first needed
	account   *budget.Account
}

func newGrower(j job, values *table.Table, newEngine newEngine) *grower {
	return &grower{job: j, values: values, newEngine: newEngine, account: j.budget.Open()}
}

// grow computes a few milliseconds' worth of values, short of the given length.
func (g *grower) grow(ctx context.Context, length int64) error {
	if g.engine == nil {
		room := g.budget
		room.Memory = g.account.Room() + g.shared
		g.engine = g.newEngine(g.values, room)
	}
	fits := g.account.Hold(g.values.Bytes() - g.shared + g.engine.Bytes())
	switch {
	case fits:
		return g.engine.Extend(ctx, length)
	case g.values.Len() == 0:
		return fault.Limitf("rule %s needs more than the %s of memory allowed before its first heap", g.ruleText(), g.memoryText())
	}
	return fault.Limitf("heaps 0 to %d of %s fill the %s of memory allowed", g.values.Len()-1, g.ruleText(), g.memoryText())
}

// rest gives back the engine's memory.
func (g *grower) rest() {
	g.engine = nil
	g.account.Hold(g.values.Bytes() - g.shared)
}

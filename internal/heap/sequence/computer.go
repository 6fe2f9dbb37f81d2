package sequence

import "context"

// A computer is the supplier that works out the values of its Sequence, stage by stage.
type computer struct {
	*Sequence
	chaser *chaser

	growing turn // guards stage
	stage   stage
}

func newComputer(s *Sequence) *computer {
	c := &computer{Sequence: s, chaser: newChaser(s.job), growing: newTurn(), stage: &opening{job: s.job, saver: s.saver}}
	s.store.publish(c.stage.known())
	return c
}

// A stage is one way to get further values, with the prover that suits it.
type stage interface {
	// step does a few milliseconds' work short of the given length: it computes values,
	// or looks for the period when that is due. It returns the stage for the next step.
	step(ctx context.Context, length int64) (stage, error)
	// look searches the values so far for a period, whether or not that is due.
	look(ctx context.Context) error
	known() Known
}

// step has the stage take a step, unless another goroutine's have made that needless.
func (c *computer) step(ctx context.Context, length int64) error {
	_, err := c.inTurn(ctx, func() (err error) {
		if !c.Known().Covers(length - 1) {
			c.stage, err = c.stage.step(ctx, length)
		}
		return err
	})
	return err
}

// inTurn lets work change the stage, and shows the outcome to the observers.
// Goroutines take turns step by step, so a short request is not held up by a long one.
func (c *computer) inTurn(ctx context.Context, work func() error) (*Known, error) {
	if err := c.growing.take(ctx); err != nil {
		return nil, c.stopped(err)
	}
	defer c.growing.release()
	err := work()
	known := c.store.publish(c.stage.known())
	if err != nil {
		return known, c.stopped(err)
	}
	return known, c.saver.observe(known, nil)
}

// A stored value takes at least a byte, and a streamed one none.
func (c *computer) mayGrowTo(length int64) bool {
	return length <= c.Memory() || c.Known().stream != nil
}

package crew

import (
	"runtime"
	"sync/atomic"
	"testing"
)

func panicOf(work func()) (value any) {
	defer func() { value = recover() }()
	work()
	return nil
}

func TestCrewsPanicComesOutOfWait(t *testing.T) {
	c := New(4)
	for bad := range 50 {
		var ran atomic.Int32
		got := panicOf(func() {
			c.Do(50, func(i int) {
				runtime.Gosched()
				if i == bad {
					panic(i)
				}
				ran.Add(1)
			})
		})
		if got != bad || ran.Load() != 49 {
			t.Fatalf("task %d: recovered %v after %d others", bad, got, ran.Load())
		}
	}
}

func TestGroupsPanicStopsTheOthers(t *testing.T) {
	for _, start := range []func(*Group, func()){(*Group).Go, (*Group).Do} {
		stop, stopped := make(chan struct{}), false
		g := Group{OnPanic: func() { close(stop) }}
		g.Go(func() { <-stop; stopped = true })
		start(&g, func() { panic("mine") })
		if got := panicOf(g.Wait); got != "mine" || !stopped {
			t.Errorf("recovered %v; the other has stopped: %v", got, stopped)
		}
	}
}

func TestGoexitComesOutOfWait(t *testing.T) {
	returned := make(chan bool, 2)
	go func() {
		defer func() { returned <- false }()
		var g Group
		g.Go(runtime.Goexit)
		g.Wait()
		returned <- true
	}()
	if <-returned {
		t.Error("Wait returned as if the work were done")
	}
}

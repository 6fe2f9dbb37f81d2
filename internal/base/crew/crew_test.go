package crew

import (
	"slices"
	"testing"
	"time"
)

func TestEveryTaskRunsOnce(t *testing.T) {
	for size := 1; size <= 4; size++ {
		c := New(size)
		for round := range 300 {
			runs := make([]int, 3*(round%7))
			job := c.Start(len(runs)/3, func(i int) {
				if round%100 == 1 {
					time.Sleep(3 * patience) // sends the waiter to sleep, and idle helpers home
				}
				c.Do(3, func(j int) { runs[3*i+j]++ })
			})
			job.Wait()
			if !slices.Equal(runs, slices.Repeat([]int{1}, len(runs))) {
				t.Fatalf("a crew of %d ran its tasks %v times", size, runs)
			}
		}
	}
}

func TestAssistWaitsForNestedJobs(t *testing.T) {
	for size := 1; size <= 4; size++ {
		c := New(size)
		var runs [3][5]int
		for range 50 {
			c.Assist(c.Start(len(runs), func(i int) { c.Do(len(runs[i]), func(j int) { runs[i][j]++ }) }))
		}
		if row := [5]int{50, 50, 50, 50, 50}; runs != [3][5]int{row, row, row} {
			t.Errorf("a crew of %d ran the tasks %v times, want 50 each", size, runs)
		}
	}
}

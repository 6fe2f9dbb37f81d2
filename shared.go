package kayles

import "github.com/kayles-go/kayles/internal/base/budget"

// SharedBudget returns one setting that stands for the threads, memory and progress
// of the given ones. All solvers that get it draw on the same memory, where each would
// otherwise have that much to itself. What a solver holds stays counted for as long as
// the setting is used, so make a new one for each job.
func SharedBudget(settings ...Setting) Setting { return setting(budget.New(settings...).Setting()) }

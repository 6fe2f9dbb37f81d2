package survey

import (
	"github.com/kayles-go/kayles/internal/base/budget"
	"github.com/kayles-go/kayles/internal/base/fault"
)

// What a rule takes besides its digits, as BenchmarkMemoryOfRules measures it.
const (
	listedBytes  = 192 // in a list, with its name and parameters
	runningBytes = 384 // more in a survey under way: its class, and its row until that is due
)

// checkListFits refuses a list of rules that the process could not hold.
func checkListFits(rules int, digits int64) error {
	need, room := int64(rules)*listedBytes+digits, budget.Ceiling()
	if need > room {
		return tooManyRules(rules, need, room)
	}
	return nil
}

// lessRules returns what a survey's rules leave of its budget for their values. The
// first megabytes of rules are free, so that a small budget still runs a small survey.
func (s Study) lessRules(job budget.Budget) (budget.Budget, error) {
	const free = 16 << 20
	need := int64(len(s.list.rules)) * (listedBytes + runningBytes)
	if need-free >= job.Memory {
		return job, tooManyRules(len(s.list.rules), need, job.Memory)
	}
	job.Memory -= max(need-free, 0)
	return job, nil
}

func tooManyRules(rules int, need, room int64) error {
	return fault.Limitf("%d rules need %s of memory, but %s is allowed; allow more, or split the survey into several", rules, fault.Bytes(need), fault.Bytes(room))
}

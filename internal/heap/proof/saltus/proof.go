package saltus

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/kayles-go/kayles/internal/base/budget"
)

// The reasons for which Prove finds no proof.
var (
	ErrFalse  = errors.New("the pattern fails at some heap")
	ErrBudget = errors.New("the proof is past its budget")
)

// mostBytes bounds the automaton, so that a proof never weighs on the memory budget.
const mostBytes = 64 << 20

// Needs returns how many heaps must agree with the pattern before Prove may be
// trusted. It is enough for every option of a later heap to have a part in the
// pattern, or a recurring take.
func (c *Climb) Needs() int64 {
	return max(int64(c.rule.MaxParts())*(c.start-1)+int64(c.rule.Last())+1, c.start+c.period)
}

// Prove returns nil if, for every heap from Needs on, the climb's value is the
// mex of the climb's values of its options. It takes at most the given steps.
func (c *Climb) Prove(ctx context.Context, steps int64) error {
	a := automaton{
		Climb: c, steps: steps, poller: budget.Poller{Context: ctx}, known: solutions{},
		stateIDs: map[state]int32{}, setIDs: map[string]int32{}, visited: map[node]bool{},
	}
	for heap, end := c.Needs(), c.Needs()+c.lap; heap < end && a.err == nil; heap++ {
		a.check(heap)
	}
	return a.err
}

// An automaton reads two numbers from the lowest bit up: Q, the laps added to a
// heap, and V, the high bits of a value. It accepts if the heap has an option of
// that value. Its states are equations, and it follows sets of them.
type automaton struct {
	*Climb
	steps, bytes int64
	poller       budget.Poller
	err          error

	known    solutions
	states   []stateEntry
	stateIDs map[state]int32
	sets     []setEntry
	setIDs   map[string]int32
	visited  map[node]bool
}

// An input is a bit of Q plus twice a bit of V.
const inputs = 4

type stateEntry struct {
	state
	solved bool
	next   *[inputs][]int32 // nil until needed
}

type setEntry struct {
	members []int32
	accepts bool
	next    *[inputs]int32 // nil until needed
}

// A node is where the automaton stands after some bits of Q and V.
type node struct {
	carry uint64 // the heap's own value, less the bits read
	set   int32
	order int8 // how the option's value compares with the heap's in the bits read
}

// check tests the mex rule on a heap and on all that lie whole laps above it.
func (a *automaton) check(heap int64) {
	value := a.value(heap)
	var queue []node
	for low, members := range a.firstStates(heap) {
		queue = a.reach(queue, node{value >> a.shift, a.setID(members), int8(cmp.Compare(uint64(low), a.low(value)))})
	}
	for ; len(queue) > 0 && a.err == nil; queue = queue[1:] {
		at := queue[0]
		below, equal := at.carry > 0 || at.order < 0, at.carry == 0 && at.order == 0
		if accepts := a.sets[at.set].accepts; below && !accepts || equal && accepts {
			a.err = ErrFalse
			return
		}
		for input, set := range a.nextSets(at.set) {
			own := at.carry + a.odd*uint64(input&1)
			order := cmp.Or(int8(input>>1)-int8(own&1), at.order)
			queue = a.reach(queue, node{own >> 1, set, order})
		}
	}
}

// reach queues a node unless it was met before.
func (a *automaton) reach(queue []node, n node) []node {
	if a.visited[n] {
		return queue
	}
	a.visited[n] = true
	a.spend(1, 48)
	return append(queue, n)
}

// firstStates lists the equations of a heap's options by the low bits of their values.
func (a *automaton) firstStates(heap int64) [][]int32 {
	if !a.spend(1<<a.shift, 0) {
		return nil
	}
	byLow := make([][]int32, 1<<a.shift)
	listed := map[[2]uint64]bool{}
	last := int64(a.rule.Last())
	end := last + 1
	if a.rule.Cycle() > 0 {
		end += a.lap
	}
	var buffer [3]int64
	for take := int64(0); take < end && a.err == nil; take++ {
		// Only an unequal split leaves a rest of 2 no way to split.
		unequal := a.rule.LargestSmallPart(take, 2) == 0
		// From Needs on, a take that does not recur leaves a heap in the pattern.
		count, from := 1, sizes{first: 1, largest: a.start, end: a.start + a.lap}
		if take > last {
			count, from.largest = 0, 0
		}
		for ; count <= len(buffer); count++ {
			if a.rule.Digit(take)>>count&1 == 0 {
				continue
			}
			a.choose(buffer[:0], count, from, heap-take, func(parts []int64) bool {
				s, low := a.equation(heap-take, parts)
				s.spare, s.tied = take > last, unequal && parts[0] == parts[1]
				if id := a.stateID(s); !listed[[2]uint64{low, uint64(id)}] {
					listed[[2]uint64{low, uint64(id)}] = true
					byLow[low] = append(byLow[low], id)
				}
				return a.spend(8, 0)
			})
		}
	}
	return byLow
}

func (a *automaton) stateID(s state) int32 {
	slices.Sort(s.carry[:s.moving])
	id, ok := a.stateIDs[s]
	if !ok {
		id = int32(len(a.states))
		a.stateIDs[s] = id
		a.states = append(a.states, stateEntry{state: s, solved: a.least(s, a.known) != none})
		a.spend(64, 320)
	}
	return id
}

func (a *automaton) nextStates(id int32) *[inputs][]int32 {
	if a.states[id].next == nil {
		var next [inputs][]int32
		for input := range next {
			s := a.states[id].state
			s.laps += int64(input & 1)
			s.want ^= uint64(input >> 1)
			for half := range a.halves(s) {
				next[input] = append(next[input], a.stateID(half))
			}
		}
		a.states[id].next = &next
	}
	return a.states[id].next
}

func (a *automaton) setID(members []int32) int32 {
	a.spend(int64(len(members))+1, 0)
	slices.Sort(members)
	members = slices.Compact(members)
	key := make([]byte, 0, 4*len(members))
	for _, id := range members {
		key = binary.LittleEndian.AppendUint32(key, uint32(id))
	}
	id, ok := a.setIDs[string(key)]
	if !ok {
		id = int32(len(a.sets))
		a.setIDs[string(key)] = id
		accepts := slices.ContainsFunc(members, func(id int32) bool { return a.states[id].solved })
		a.sets = append(a.sets, setEntry{members: slices.Clone(members), accepts: accepts})
		a.spend(0, int64(2*len(key))+128)
	}
	return id
}

func (a *automaton) nextSets(id int32) *[inputs]int32 {
	if a.sets[id].next == nil {
		var next [inputs]int32
		for input := range next {
			var members []int32
			for _, member := range a.sets[id].members {
				members = append(members, a.nextStates(member)[input]...)
			}
			next[input] = a.setID(members)
		}
		a.sets[id].next = &next
	}
	return a.sets[id].next
}

// spend counts steps and memory, and reports whether the work may go on.
func (a *automaton) spend(steps, bytes int64) bool {
	a.steps, a.bytes = a.steps-steps, a.bytes+bytes
	switch {
	case a.err != nil:
	case a.steps < 0 || a.bytes > mostBytes:
		a.err = ErrBudget
	default:
		a.err = a.poller.After(int(steps))
	}
	return a.err == nil
}

package main

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"
)

// An inputCase is a line of testdata/inputs/cases.jsonl: a command on a file or a
// spelling as people bring them, and a part of its answer.
type inputCase struct {
	Args      []string
	Want      inputAnswer
	MayRefuse bool `json:"may_refuse"` // the input is ambiguous
}

type inputAnswer struct {
	Pins, Value, Period *int64
	Rule, Outcome       string
	Rules               []string // of all rows
	Cells               []int64  // of the winning moves
}

// answerLike collects from JSON lines the fields that want has.
func answerLike(t *testing.T, want inputAnswer, output string) (got inputAnswer) {
	var rules []string
	var first struct {
		inputAnswer
		Moves []struct{ Cell int64 }
	}
	for line := range strings.Lines(output) {
		row := first
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		if rules == nil {
			first = row
		}
		rules = append(rules, row.Rule)
	}
	first.Rules = rules
	for _, move := range first.Moves {
		first.Cells = append(first.Cells, move.Cell)
	}
	wanted, all, kept := reflect.ValueOf(want), reflect.ValueOf(first.inputAnswer), reflect.ValueOf(&got).Elem()
	for i := range wanted.NumField() {
		if !wanted.Field(i).IsZero() {
			kept.Field(i).Set(all.Field(i))
		}
	}
	return got
}

func TestInputsAsPeopleBringThem(t *testing.T) {
	t.Chdir("testdata/inputs")
	cases, err := os.ReadFile("cases.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(cases)) {
		var c inputCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		got := execute(t, "", append(c.Args, "--json")...)
		refused := c.MayRefuse && got.status == 2 && got.stdout == "" && got.stderr != ""
		if !refused && (got.status != exitAnswer || !reflect.DeepEqual(answerLike(t, c.Want, got.stdout), c.Want)) {
			t.Errorf("%sgot %v", line, got)
		}
	}
}

// Input without an end, or too large for the budget, is refused before it is held.
func TestInputKeepsWithinMemory(t *testing.T) {
	for _, c := range []struct{ stdin, command string }{
		{strings.Repeat("o.", 1<<19), "solve kayles -"},
		{strings.Repeat("1 ", 1<<19), "solve nim -"},
		{"board:" + strings.Repeat(".", 1<<20), "solve treblecross -"},
		{strings.Repeat("1 2\n", 1<<18), "figure kayles -"},
	} {
		got := execute(t, c.stdin, append(strings.Fields(c.command), "--memory", "1M")...)
		if got.status != 3 || !strings.Contains(got.stderr, "memory") {
			t.Errorf("%s: %.200s", c.command, got)
		}
	}
}

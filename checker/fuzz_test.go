package checker_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/kayles-go/kayles"
	"github.com/kayles-go/kayles/checker"
)

// What passes must be what another JSON reader sees in the file, and what the solver finds.
func FuzzVerify(f *testing.F) {
	for _, name := range []string{"guy-smith.json", "window.json", "no-splits.json", "far-options.json", "dilation.json"} {
		f.Add(sample(f, name))
	}
	f.Fuzz(judge)
}

// FuzzRule holds the checker's reading of rules against the solver's.
func FuzzRule(f *testing.F) {
	for _, rule := range []string{"0.77", "4.30", "0.F1", "4!.5", "0.2[03]", "S(1,3..6)", "K(2,3)", "allbut(2)"} {
		f.Add(rule)
	}
	f.Fuzz(func(t *testing.T, rule string) {
		game, err := kayles.Parse(rule)
		if err != nil || len(game.Code()) > 200 {
			game = kayles.Kayles()
		}
		c := certify(t, game, 400)
		if c == nil {
			return
		}
		if err := verify(t, c, 1); err != nil {
			t.Fatalf("%s: %v", c.Rule, err)
		}
		text, _ := json.Marshal(rule)
		judge(t, strings.Replace(string(encode(t, c)), fmt.Sprintf("%q", c.Rule), string(text), 1))
	})
}

func judge(t *testing.T, text string) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	claim, err := checker.Verify(ctx, strings.NewReader(text), checker.Options{Memory: 64 << 20})
	if errors.Is(err, checker.ErrRefused) || errors.Is(err, checker.ErrLimit) || errors.Is(err, context.DeadlineExceeded) {
		return
	}
	var read checker.Claim
	if err := errors.Join(err, json.Unmarshal([]byte(text), &read)); err != nil || read != claim {
		t.Fatalf("the checker reads %v, and encoding/json %v: %v", claim, read, err)
	}
	game, err := kayles.Parse(claim.Rule)
	if err != nil {
		t.Fatalf("the checker reads a rule that the solver does not: %v", err)
	}
	found, err := kayles.NewSequence(game).Period(t.Context(), 0)
	if err != nil || found.Preperiod != claim.Preperiod || found.Period != claim.Period || int64(found.Saltus) != claim.Saltus {
		t.Fatalf("%v passes, but the solver finds %v, %v", claim, found, err)
	}
}

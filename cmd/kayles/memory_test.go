package main

import "testing"

func TestAmountsOfMemory(t *testing.T) {
	for text, want := range map[string]bytesFlag{
		"0": 0, "100": 100, "100B": 100, "1e6": 1e6, "2^30": 1 << 30, "1_000k": 1000 << 10, "512Mi": 512 << 20,
		" 1.5 GiB ": 3 << 29, "2gb": 2 << 30, "1T": 1 << 40, "1e30G": 1 << 62,
	} {
		var got bytesFlag
		if err := got.Set(text); got != want || err != nil {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "G", "lots", "-1G", "2 gigs", "1,5G", "nan"} {
		if err := new(bytesFlag).Set(text); exitStatus(err) != 2 {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

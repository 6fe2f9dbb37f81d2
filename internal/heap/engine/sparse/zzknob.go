package sparse

import (
	"os"
	"strconv"
)

func knob(n string, d int) int {
	if v, err := strconv.Atoi(os.Getenv(n)); err == nil {
		return v
	}
	return d
}

var lpN, lpW, aloneCost = knob("LN", 32), knob("LW", 12), knob("AC", 96)

func leastForPlanes(limit int) int {
	if limit <= 32 {
		return lpN
	}
	return lpW
}

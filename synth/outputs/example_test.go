package outputs_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tfgo-dev/tfgo/synth/outputs"
)

func ExampleRead() {
	type network struct {
		VPCID     string   `tf:"vpc_id"`
		SubnetIDs []string // subnet_ids
		NATIP     *string  `tf:"nat_ip"` // nil when the output is null
	}
	applied, err := outputs.Read[network](context.Background(), "envs/prod")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(applied.VPCID, len(applied.SubnetIDs))
}

// This program synthesizes W(n): a VPC, and n resources of four types that refer
// to it and to each other. It takes n from the variable SIZE.
package main

import (
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/tfgo-dev/tfgo/providers/aws"
	"github.com/tfgo-dev/tfgo/synth"
	"github.com/tfgo-dev/tfgo/synth/tf"
)

const team = "core"

func tags(name string) tf.Map[tf.String] {
	return tf.MapOf(map[string]tf.String{
		"Env":  tf.Str("prod"),
		"Name": tf.Str(name),
		"Team": tf.Str(team),
	})
}

func main() {
	size, err := strconv.Atoi(os.Getenv("SIZE"))
	if err != nil {
		log.Fatal(err)
	}
	stack := synth.NewStack(".")
	file := stack.File("main.tf")
	vpc := aws.NewVPC(file, "main", aws.VPCArgs{
		CIDRBlock: tf.Str("10.0.0.0/16"),
	})

	var subnet *aws.Subnet
	var group *aws.SecurityGroup
	for i := range size {
		name := fmt.Sprintf("r%d", i)
		switch i % 4 {
		case 0:
			subnet = aws.NewSubnet(file, name, aws.SubnetArgs{
				VPCID:     vpc.ID,
				CIDRBlock: tf.Str(fmt.Sprintf("10.0.%d.0/24", i/4%256)),
				Tags:      tags(name),
			})
		case 1:
			group = aws.NewSecurityGroup(file, name, aws.SecurityGroupArgs{
				VPCID: vpc.ID,
				Name:  tf.Str(name),
				Tags:  tags(name),
			})
		case 2:
			aws.NewInstance(file, name, aws.InstanceArgs{
				AMI:                 tf.Str("ami-12345678"),
				InstanceType:        tf.Str("t3.micro"),
				SubnetID:            subnet.ID,
				VPCSecurityGroupIDs: tf.ListOf(group.ID),
				RootBlockDevice:     &aws.InstanceRootBlockDevice{VolumeSize: tf.Num(20)},
				Tags:                tags(name),
			})
		default:
			aws.NewS3Bucket(file, name, aws.S3BucketArgs{
				Bucket: tf.Str("bucket-" + name),
				Tags:   tags(name),
			})
		}
	}
	synth.Main(stack)
}

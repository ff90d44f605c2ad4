package builtin

import (
	"errors"
	"fmt"
	"math/big"
	"net"
	"regexp"
	"strings"

	"github.com/apparentlymart/go-cidr/cidr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/gocty"
)

// leadingZeros matches what the engines ignore in an address, and Go refuses.
var leadingZeros = regexp.MustCompile(`(^|[./])0+(\d)`)

func parseNetwork(prefix string) (*net.IPNet, error) {
	_, network, err := net.ParseCIDR(leadingZeros.ReplaceAllString(prefix, "$1$2"))
	return network, err
}

func cidrHost(args []cty.Value) (cty.Value, error) {
	var host big.Int
	network, err := parseNetwork(args[0].AsString())
	if err := errors.Join(err, gocty.FromCtyValue(args[1], &host)); err != nil {
		return cty.NilVal, err
	}
	address, err := cidr.HostBig(network, &host)
	return cty.StringVal(address.String()), err
}

func cidrNetmask(prefix string) (string, error) {
	network, err := parseNetwork(prefix)
	if err != nil {
		return "", err
	}
	if network.IP.To4() == nil {
		return "", errors.New("only an IPv4 network has a mask")
	}
	return net.IP(network.Mask).String(), nil
}

func cidrSubnet(args []cty.Value) (cty.Value, error) {
	var newBits int
	var number big.Int
	network, err := parseNetwork(args[0].AsString())
	if err := errors.Join(err, gocty.FromCtyValue(args[1], &newBits), gocty.FromCtyValue(args[2], &number)); err != nil {
		return cty.NilVal, err
	}
	subnet, err := cidr.SubnetBig(network, newBits, &number)
	if err != nil {
		return cty.NilVal, err
	}
	return cty.StringVal(subnet.String()), nil
}

func cidrSubnets(args []cty.Value) (cty.Value, error) {
	network, err := parseNetwork(args[0].AsString())
	if err != nil {
		return cty.NilVal, err
	}
	if len(args) == 1 {
		return cty.ListValEmpty(cty.String), nil
	}
	bits, allBits := network.Mask.Size()
	var subnets []cty.Value
	var subnet *net.IPNet
	for _, arg := range args[1:] {
		var newBits int
		if err := gocty.FromCtyValue(arg, &newBits); err != nil {
			return cty.NilVal, err
		}
		if most := min(32, allBits-bits); newBits < 1 || newBits > most {
			return cty.NilVal, fmt.Errorf("the prefix can grow by 1 to %d bits", most)
		}
		if subnet == nil {
			subnet, _ = cidr.PreviousSubnet(network, bits+newBits)
		}
		next, wrapped := cidr.NextSubnet(subnet, bits+newBits)
		if wrapped || !network.Contains(next.IP) {
			return cty.NilVal, fmt.Errorf("the network has no room for a /%d after %s", bits+newBits, subnet)
		}
		subnet = next
		subnets = append(subnets, cty.StringVal(subnet.String()))
	}
	return cty.ListVal(subnets), nil
}

func cidrContains(args []cty.Value) (cty.Value, error) {
	inner := args[1].AsString()
	switch {
	case strings.Contains(inner, "/"):
	case strings.Contains(inner, ":"):
		inner += "/128"
	default:
		inner += "/32"
	}
	network, networkErr := parseNetwork(args[0].AsString())
	part, partErr := parseNetwork(inner)
	if err := errors.Join(networkErr, partErr); err != nil {
		return cty.NilVal, err
	}
	if (network.IP.To4() == nil) != (part.IP.To4() == nil) {
		return cty.NilVal, errors.New("one address is IPv4 and the other IPv6")
	}
	first, last := cidr.AddressRange(part)
	return cty.BoolVal(network.Contains(first) && network.Contains(last)), nil
}

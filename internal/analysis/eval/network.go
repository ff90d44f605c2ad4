package eval

import (
	"errors"
	"math/big"
	"net/netip"
	"regexp"

	"github.com/zclconf/go-cty/cty"
)

// leadingZero matches what the engines accept in an address and Go does not.
var leadingZero = regexp.MustCompile(`(^|[./])0\d`)

// withNetwork runs a function on a prefix and whole numbers. Spellings that the
// engines treat in ways of their own give an unknown value.
func withNetwork(run func(network netip.Prefix, numbers []*big.Int) (string, error)) implementation {
	return func(args []cty.Value) (cty.Value, error) {
		network, err := netip.ParsePrefix(args[0].AsString())
		if err != nil && leadingZero.MatchString(args[0].AsString()) || network.Addr().Is4In6() {
			return cty.UnknownVal(cty.String), nil
		}
		if err != nil {
			return cty.NilVal, err
		}
		var numbers []*big.Int
		for _, arg := range args[1:] {
			if !arg.AsBigFloat().IsInt() {
				return cty.NilVal, errors.New("it takes whole numbers")
			}
			number, _ := arg.AsBigFloat().Int(nil)
			numbers = append(numbers, number)
		}
		text, err := run(network.Masked(), numbers)
		return cty.StringVal(text), err
	}
}

func cidrHost(network netip.Prefix, numbers []*big.Int) (string, error) {
	host, spare := numbers[0], network.Addr().BitLen()-network.Bits()
	if host.Sign() < 0 { // counts from the end
		host.Add(host, new(big.Int).Lsh(big.NewInt(1), uint(spare)))
	}
	if host.Sign() < 0 || host.BitLen() > spare {
		return "", errors.New("the network has no such host")
	}
	return offset(network, host).String(), nil
}

func cidrSubnet(network netip.Prefix, numbers []*big.Int) (string, error) {
	newBits, number := numbers[0], numbers[1]
	spare := int64(network.Addr().BitLen() - network.Bits())
	if newBits.Sign() < 0 || newBits.Cmp(big.NewInt(spare)) > 0 || number.Sign() < 0 || int64(number.BitLen()) > newBits.Int64() {
		return "", errors.New("the network has no such subnet")
	}
	start := offset(network, number.Lsh(number, uint(spare-newBits.Int64())))
	return netip.PrefixFrom(start, network.Bits()+int(newBits.Int64())).String(), nil
}

func offset(network netip.Prefix, distance *big.Int) netip.Addr {
	bytes := network.Addr().AsSlice()
	address, _ := netip.AddrFromSlice(distance.Add(distance, new(big.Int).SetBytes(bytes)).FillBytes(bytes))
	return address
}

package naming

import "strings"

// The words that Go names do not spell by capitalizing the first letter. These
// lists decide public names in every project: adding a word renames fields that
// users have already written.
const (
	// These also have a plural, which ends in a small s.
	countable = `ACL AMI API ARN ASN AZ CA CIDR CPU DB FQDN GPU GUID ID IP OU SKU TTL UID URI URL UUID VM VPC`

	others = `AAAA AAD ACM AI AKS ALB ASCII AWS BGP CDN CMEK CMK CNAME CNI CORS CRL CSI CSR CSS CSV DHCP DKIM DMS DNS DNS64
		EBS EC2 ECDSA ECR ECS EFS EIP EKS ELB EMR ENI FIFO FTP GB GCE GCP GCS GKE GRPC HSM HTML HTTP HTTP2
		HTTPS IAM IAP ICMP IGW IOPS IPAM JSON JWKS JWT KB KMS LB LDAP MB MD5 MFA ML MSK MTLS NAT NFS NLB NTP OIDC OS
		PEM PKCS8 PSC RAM RBAC RDS RFC3339 RPC RSA SAML SASL SDK SES SFN SFTP SHA SHA1 SHA256 SHA512 SMB SMS
		SMTP SNI SNS SQL SQS SSD SSE SSH SSL SSM SSO STS TCP TLS TPM UDP UI UTC UTF8 VLAN VPN WAF WO XML XSS YAML
		IPv4 IPv6 OAuth OAuth2 WAFv2`
)

// spellings maps a word in lower case to its spelling in Go.
var spellings = func() map[string]string {
	table := map[string]string{}
	for word := range strings.FieldsSeq(countable) {
		table[strings.ToLower(word)] = word
		table[strings.ToLower(word)+"s"] = word + "s"
	}
	for word := range strings.FieldsSeq(others) {
		table[strings.ToLower(word)] = word
	}
	return table
}()

const longestInitialism = len("RFC3339")

package backend

import "github.com/tfgo-dev/tfgo/synth/tf"

// S3 keeps state in an Amazon S3 bucket.
type S3 struct {
	// Where the state is.
	Bucket             tf.String `tf:"bucket"`
	Key                tf.String `tf:"key"`
	Region             tf.String `tf:"region"`
	WorkspaceKeyPrefix tf.String `tf:"workspace_key_prefix"`

	// How it is stored. Only OpenTofu has the tags.
	Encrypt        tf.Bool           `tf:"encrypt"`
	KMSKeyID       tf.String         `tf:"kms_key_id"`
	SSECustomerKey tf.String         `tf:"sse_customer_key,sensitive"`
	ACL            tf.String         `tf:"acl"`
	StateTags      tf.Map[tf.String] `tf:"state_tags"`
	LockTags       tf.Map[tf.String] `tf:"lock_tags"`

	// How it is locked.
	UseLockfile   tf.Bool   `tf:"use_lockfile"`
	DynamodbTable tf.String `tf:"dynamodb_table"`

	// Who accesses it.
	Profile                   tf.String          `tf:"profile"`
	SharedConfigFiles         tf.List[tf.String] `tf:"shared_config_files,set"`
	SharedCredentialsFiles    tf.List[tf.String] `tf:"shared_credentials_files,set"`
	AccessKey                 tf.String          `tf:"access_key,sensitive"`
	SecretKey                 tf.String          `tf:"secret_key,sensitive"`
	Token                     tf.String          `tf:"token,sensitive"`
	AssumeRole                S3AssumeRole       `tf:"assume_role"`
	AssumeRoleWithWebIdentity S3WebIdentity      `tf:"assume_role_with_web_identity"`
	AllowedAccountIDs         tf.List[tf.String] `tf:"allowed_account_ids,set"`
	ForbiddenAccountIDs       tf.List[tf.String] `tf:"forbidden_account_ids,set"`

	// How to reach AWS, or a service like it.
	Endpoints                      S3Endpoints `tf:"endpoints"`
	STSRegion                      tf.String   `tf:"sts_region"`
	UsePathStyle                   tf.Bool     `tf:"use_path_style"`
	UseDualstackEndpoint           tf.Bool     `tf:"use_dualstack_endpoint"`
	UseFipsEndpoint                tf.Bool     `tf:"use_fips_endpoint"`
	EC2MetadataServiceEndpoint     tf.String   `tf:"ec2_metadata_service_endpoint"`
	EC2MetadataServiceEndpointMode tf.String   `tf:"ec2_metadata_service_endpoint_mode"`
	CustomCABundle                 tf.String   `tf:"custom_ca_bundle"`
	Insecure                       tf.Bool     `tf:"insecure"`
	HTTPProxy                      tf.String   `tf:"http_proxy"`
	HTTPSProxy                     tf.String   `tf:"https_proxy"`
	NoProxy                        tf.String   `tf:"no_proxy"`
	MaxRetries                     tf.Number   `tf:"max_retries"`
	RetryMode                      tf.String   `tf:"retry_mode"`

	// Checks to leave out.
	SkipCredentialsValidation tf.Bool `tf:"skip_credentials_validation"`
	SkipMetadataAPICheck      tf.Bool `tf:"skip_metadata_api_check"`
	SkipRegionValidation      tf.Bool `tf:"skip_region_validation"`
	SkipRequestingAccountID   tf.Bool `tf:"skip_requesting_account_id"`
	SkipS3Checksum            tf.Bool `tf:"skip_s3_checksum"`

	// Older forms of Endpoints, UsePathStyle and SharedCredentialsFiles.
	Endpoint              tf.String `tf:"endpoint"`
	DynamodbEndpoint      tf.String `tf:"dynamodb_endpoint"`
	IAMEndpoint           tf.String `tf:"iam_endpoint"`
	STSEndpoint           tf.String `tf:"sts_endpoint"`
	ForcePathStyle        tf.Bool   `tf:"force_path_style"`
	SharedCredentialsFile tf.String `tf:"shared_credentials_file"`

	// The older form of AssumeRole, which only OpenTofu still has.
	RoleARN                     tf.String          `tf:"role_arn"`
	SessionName                 tf.String          `tf:"session_name"`
	ExternalID                  tf.String          `tf:"external_id"`
	AssumeRoleDurationSeconds   tf.Number          `tf:"assume_role_duration_seconds"`
	AssumeRolePolicy            tf.String          `tf:"assume_role_policy"`
	AssumeRolePolicyARNs        tf.List[tf.String] `tf:"assume_role_policy_arns,set"`
	AssumeRoleTags              tf.Map[tf.String]  `tf:"assume_role_tags"`
	AssumeRoleTransitiveTagKeys tf.List[tf.String] `tf:"assume_role_transitive_tag_keys,set"`

	Extra tf.Body `tf:",extra"`
}

// BackendType returns "s3".
func (S3) BackendType() string { return "s3" }

// S3AssumeRole is a role that the S3 backend assumes.
type S3AssumeRole struct {
	RoleARN           tf.String          `tf:"role_arn,optional"`
	Duration          tf.String          `tf:"duration,optional"`
	ExternalID        tf.String          `tf:"external_id,optional"`
	Policy            tf.String          `tf:"policy,optional"`
	PolicyARNs        tf.List[tf.String] `tf:"policy_arns,optional,set"`
	SessionName       tf.String          `tf:"session_name,optional"`
	Tags              tf.Map[tf.String]  `tf:"tags,optional"`
	TransitiveTagKeys tf.List[tf.String] `tf:"transitive_tag_keys,optional,set"`

	// Only Terraform has this.
	SourceIdentity tf.String `tf:"source_identity,optional"`

	Extra tf.Body `tf:",extra"`
}

// S3WebIdentity is a role that the S3 backend assumes with an OpenID Connect token.
type S3WebIdentity struct {
	RoleARN              tf.String          `tf:"role_arn,optional"`
	Duration             tf.String          `tf:"duration,optional"`
	Policy               tf.String          `tf:"policy,optional"`
	PolicyARNs           tf.List[tf.String] `tf:"policy_arns,optional,set"`
	SessionName          tf.String          `tf:"session_name,optional"`
	WebIdentityToken     tf.String          `tf:"web_identity_token,optional,sensitive"`
	WebIdentityTokenFile tf.String          `tf:"web_identity_token_file,optional"`

	Extra tf.Body `tf:",extra"`
}

// S3Endpoints replaces the URLs of the services that the S3 backend calls.
type S3Endpoints struct {
	S3       tf.String `tf:"s3,optional"`
	Dynamodb tf.String `tf:"dynamodb,optional"`
	IAM      tf.String `tf:"iam,optional"`
	STS      tf.String `tf:"sts,optional"`

	// Only Terraform has this.
	SSO tf.String `tf:"sso,optional"`

	Extra tf.Body `tf:",extra"`
}

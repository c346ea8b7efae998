export default { poweredByHeader: false, agentRules: false, typescript: { ignoreBuildErrors: true } };

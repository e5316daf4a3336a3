// A small station: P1 trips B1 by GOOSE, and MU sends samples to P1.
export const TEMPLATES = `<DataTypeTemplates>
<LNodeType id="ptrc" lnClass="PTRC"><DO name="Tr" type="act"/></LNodeType>
<LNodeType id="tctr" lnClass="TCTR"><DO name="Amp" type="sav"/></LNodeType>
<DOType id="act" cdc="ACT">
<DA name="general" fc="ST" bType="BOOLEAN"/><DA name="q" fc="ST" bType="Quality"/>
<DA name="t" fc="ST" bType="Timestamp"/><DA name="d" fc="DC" bType="VisString255"/>
<DA name="steps" fc="MX" bType="INT16" count="3"/>
</DOType>
<DOType id="sav" cdc="SAV"><DA name="instMag" fc="MX" bType="Struct" type="av"/><DA name="q" fc="MX" bType="Quality"/></DOType>
<DAType id="av"><BDA name="i" bType="INT32"/></DAType>
</DataTypeTemplates>`;

export const TRIP = 'ldInst="LD" lnClass="PTRC" lnInst="1" doName="Tr"';

export const STATION = `<?xml version="1.0" encoding="UTF-8"?>
<SCL xmlns="http://www.iec.ch/61850/2003/SCL">
<Communication><SubNetwork name="bus"><BitRate unit="b/s" multiplier="M">100</BitRate>
<ConnectedAP iedName="P1" apRef="A"><GSE ldInst="LD" cbName="trip"><Address>
<P type="MAC-Address">01-0C-CD-01-00-2A</P><P type="APPID">1000</P><P type="VLAN-ID">0fa</P><P type="VLAN-PRIORITY">6</P>
</Address><MinTime>2</MinTime><MaxTime>500</MaxTime></GSE></ConnectedAP>
</SubNetwork></Communication>
<IED name="P1"><AccessPoint name="A"><Server><LDevice inst="LD"><LN0 lnClass="LLN0" inst="">
<DataSet name="ds"><FCDA ${TRIP} daName="general" fc="ST"/><FCDA ${TRIP} fc="ST"/><FCDA ${TRIP} daName="steps" fc="MX"/></DataSet>
<GSEControl name="trip" appID="Trip" datSet="ds" confRev="3"/>
<Inputs><ExtRef iedName="MU" serviceType="SMV" srcLDInst="M" srcCBName="sv"/></Inputs>
</LN0><LN lnClass="PTRC" inst="1" lnType="ptrc"/></LDevice></Server></AccessPoint></IED>
<IED name="B1"><AccessPoint name="A"><Server><LDevice inst="LD"><LN lnClass="XCBR" inst="1">
<Inputs><ExtRef iedName="P1" ${TRIP} daName="general"/></Inputs>
</LN></LDevice></Server></AccessPoint></IED>
<IED name="MU"><AccessPoint name="A"><Server><LDevice inst="M"><LN0 lnClass="LLN0" inst="">
<DataSet name="ds"><FCDA ldInst="M" lnClass="TCTR" lnInst="1" doName="Amp" fc="MX"/></DataSet>
<SampledValueControl name="sv" smvID="MU01" datSet="ds" smpRate="80" nofASDU="2"/>
</LN0><LN lnClass="TCTR" inst="1" lnType="tctr"/></LDevice></Server></AccessPoint></IED>
${TEMPLATES}
</SCL>
`;

export const TRIP_REF = 'P1LD/LLN0$GO$trip';

// Parts for other stations. Each IED has a logical device LD, with PTRC1, PTRC2, TCTR1 and TCTR2.
export const AMP = 'ldInst="LD" lnClass="TCTR" lnInst="1" doName="Amp"';

export const sclOf = (...parts) => `<SCL>\n${parts.join('\n')}\n${TEMPLATES}\n</SCL>\n`;

const listing = (subscribers) => subscribers.map((name) => `<IEDName>${name}</IEDName>`).join('');

export const gooseBlock = (name, { to = [], data = `${TRIP} daName="general"`, confRev = 1 } = {}) =>
  `<DataSet name="${name}"><FCDA ${data} fc="ST"/></DataSet>
<GSEControl name="${name}" datSet="${name}" confRev="${confRev}">${listing(to)}</GSEControl>`;

export const svBlock = (name, { to = [], data = AMP, rate = 'smpRate="80"' } = {}) =>
  `<DataSet name="${name}"><FCDA ${data} fc="MX"/></DataSet>
<SampledValueControl name="${name}" smvID="${name}" datSet="${name}" ${rate}>${listing(to)}</SampledValueControl>`;

export const inputs = (...extRefs) =>
  `<Inputs>${extRefs.map((attributes) => `<ExtRef ${attributes}/>`).join('')}</Inputs>`;

export const ied = (name, inLn0 = '', { inTctr = '', more = '' } = {}) =>
  `<IED name="${name}"><AccessPoint name="A"><Server><LDevice inst="LD"><LN0 lnClass="LLN0" inst="">${inLn0}</LN0>
<LN lnClass="PTRC" inst="1" lnType="ptrc"/><LN lnClass="PTRC" inst="2" lnType="ptrc"/>
<LN lnClass="TCTR" inst="1" lnType="tctr">${inTctr}</LN><LN lnClass="TCTR" inst="2" lnType="tctr"/>${more}
</LDevice></Server></AccessPoint></IED>`;

export const bitRate = (value, multiplier = 'M') =>
  `<BitRate unit="b/s" multiplier="${multiplier}">${value}</BitRate>`;

/** Each member is an IED, or an IED with one of its control blocks and that block's APPID: "P1 trip 0001". */
export function subNetwork(name, rate, ...members) {
  const points = members.map((member) => {
    const [iedName, block, appId = '0001'] = member.split(' ');
    const address = `<GSE ldInst="LD" cbName="${block}"><Address><P type="APPID">${appId}</P></Address></GSE>`;
    return `<ConnectedAP iedName="${iedName}" apName="A">${block ? address : ''}</ConnectedAP>`;
  });
  return `<Communication><SubNetwork name="${name}">${rate}${points.join('')}</SubNetwork></Communication>`;
}

<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="mix-22.1">
  <MEMBERS>
    <MEMBER name="blend" wn="blend%2:35:00"/>
    <MEMBER name="combine" wn="combine%2:35:01"/>
    <MEMBER name="mingle" wn="mingle%2:35:00"/>
    <MEMBER name="mix" wn="mix%2:30:00"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Patient"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Co-Patient"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP"/>
      <EXAMPLES><EXAMPLE>Nora mixed flour with water.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"/><PREP value="with"/><NP value="Co-Patient"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP"/>
      <EXAMPLES><EXAMPLE>Nora mixed the colours.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"><SYNRESTRS><SYNRESTR Value="+" type="plural"/></SYNRESTRS></NP></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V PP"/>
      <EXAMPLES><EXAMPLE>Oil mixes with petrol.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Patient"/><VERB/><PREP value="with"/><NP value="Co-Patient"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>

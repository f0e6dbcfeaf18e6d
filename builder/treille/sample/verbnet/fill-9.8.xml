<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="fill-9.8">
  <MEMBERS>
    <MEMBER name="cover" wn="cover%2:35:00"/>
    <MEMBER name="fill" wn="fill%2:30:01"/>
    <MEMBER name="flood" wn="flood%2:35:00"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Destination"><SELRESTRS><SELRESTR Value="+" type="location"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP"/>
      <EXAMPLES><EXAMPLE>Nora filled the bucket.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Destination"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP"/>
      <EXAMPLES><EXAMPLE>Nora filled the bucket with water.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Destination"/><PREP value="with"/><NP value="Theme"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP"/>
      <EXAMPLES><EXAMPLE>Water filled the bucket.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Theme"/><VERB/><NP value="Destination"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>

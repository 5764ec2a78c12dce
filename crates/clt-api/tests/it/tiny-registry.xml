<registry>
  <types>
    <type category="basetype" name="void"/>
    <type category="include" name="Surface"/>
    <type category="include" name="UINT"/>
    <type category="define" requires="stdint">typedef <type>int32_t</type> <name>cl_int</name> __attribute__((aligned(4)));</type>
    <type category="define">typedef <type>cl_int</type>   <name>cl_paint</name>;</type>
    <type category="define">typedef <type>cl_int</type>   <name>cl_gloss_acme</name>;</type>
    <type category="define">typedef struct _cl_wall*      <name>cl_wall</name>;</type>
    <type category="define">typedef struct __Foreign *    <name>cl_ladder_khr</name>;</type>
    <type category="define">#define <name>CL_PAINT_PURPLE_KHR</name> \
        (CL_PAINT_RED | \
         CL_PAINT_BLUE_KHR)</type>
    <type category="struct" name="cl_brush_khr">
      <member><type>cl_ladder_khr</type> <name>ladder</name><comment>not; C</comment></member>
      <member>const <type>Surface</type>* <name>surface</name></member>
      <member><type>cl_paint</type> <name>coats</name>[<enum>CL_COATS</enum>]</member>
    </type>
  </types>
  <enums name="Constants">
    <enum name="CL_COATS" value="16"/>
    <enum name="CL_LEAST" value="((cl_long) -0x7FLL - 1LL)"/>
    <enum name="CL_LAYERS" value="CL_COATS"/>
    <enum name="CL_HUGE" value="340282346638528859811704183484516925440.0f"/>
  </enums>
  <enums name="ErrorCodes.0"><enum name="CL_WET" value="-1"/><unused start="-2"/></enums>
  <enums name="enums.10">
    <enum name="CL_PAINT_RED" bitpos="0"/>
    <enum name="CL_PAINT_BLUE_KHR" bitpos="4"/>
    <enum name="CL_PAINT_GOLD_ACME" bitpos="5"/>
  </enums>
  <commands>
    <command>
      <proto><type>cl_wall</type> <name>clBuildWall</name></proto>
      <param>void (CL_CALLBACK* <name>pfn_notify</name>)(cl_wall wall, void* user_data)</param>
      <param>const <type>char</type>** <name>names</name></param>
    </command>
    <command><proto><type>void</type>* <name>clRest</name></proto></command>
    <command>
      <proto><type>cl_int</type> <name>clPaintKHR</name></proto>
      <param>const <type>cl_brush_khr</type>* <name>brush</name></param>
      <param><type>UINT</type> <name>side</name></param>
    </command>
    <command><proto><type>cl_gloss_acme</type> <name>clPolishACME</name></proto></command>
  </commands>
  <feature number="1.0">
    <require comment="Constants">
      <enum name="CL_COATS"/><enum name="CL_LEAST"/><enum name="CL_LAYERS"/><enum name="CL_HUGE"/>
    </require>
    <require comment="Error codes"><enum name="CL_WET"/></require>
    <require comment="cl_paint - bitfield"><type name="cl_paint"/><enum name="CL_PAINT_RED"/></require>
    <require><command name="clBuildWall"/></require>
  </feature>
  <feature number="1.1"><require><command name="clRest"/></require></feature>
  <extensions>
    <extension name="cl_khr_painting" supported="opencl">
      <require comment="cl_paint"><enum name="CL_PAINT_RED"/><enum name="CL_PAINT_BLUE_KHR"/></require>
      <require><type name="CL_PAINT_PURPLE_KHR"/><command name="clPaintKHR"/></require>
    </extension>
    <extension name="cl_ext_drying" supported="opencl"/>
    <extension name="cl_khr_peeling" supported="disabled"/>
    <extension name="cl_acme_polish" supported="opencl">
      <require comment="cl_paint"><enum name="CL_PAINT_GOLD_ACME"/><command name="clPolishACME"/></require>
    </extension>
  </extensions>
</registry>

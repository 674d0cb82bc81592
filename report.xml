<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="1" failures="1" errors="0" time="0">
  <testsuite name="nightly" tests="1" failures="1" errors="0" skipped="0" time="0">
    <testcase classname="nightly" name="the flow" time="0"><failure type="usage" message="There is no saved flow &#34;nightly&#34;">There is no saved flow &#34;nightly&#34;
There is none in /tmp/cct4ae9f380ef498d50/config/flows.</failure></testcase>
  </testsuite>
</testsuites>

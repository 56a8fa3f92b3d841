// Monitor's entities, with the names that Citrix's Power BI model and example queries give them. It is not Monitor.
@path: '/Citrix/Monitor/OData/v4/Data'
@cds.query.limit: { default: 100, max: 100 }
service Monitor {
  entity Users { key Id: Integer; Sid: String; Upn: String; UserName: String; FullName: String; Domain: String; }
  entity DesktopGroups { key Id: UUID; Name: String; }
  entity Catalogs { key Id: UUID; Name: String; }
  entity Machines {
    key Id: UUID; Name: String; DnsName: String; HostingServerName: String; AgentVersion: String; PoweredOnDate: Timestamp;
    DesktopGroupId: UUID; DesktopGroup: Association to DesktopGroups on DesktopGroup.Id = DesktopGroupId;
    CatalogId: UUID; Catalog: Association to Catalogs on Catalog.Id = CatalogId;
  }
  entity Sessions {
    key SessionKey: UUID; StartDate: Timestamp; EndDate: Timestamp; LogOnDuration: Integer; UserId: Integer;
    MachineId: UUID; Machine: Association to Machines on Machine.Id = MachineId;
    Connections: Association to many Connections on Connections.SessionKey = SessionKey;
  }
  entity Connections {
    key Id: Integer; SessionKey: UUID; IsReconnect: Boolean; Protocol: String;
    ClientName: String; ClientAddress: String; ClientVersion: String; ConnectedViaIPAddress: String; LaunchedViaHostName: String;
    BrokeringDate: Timestamp; EstablishmentDate: Timestamp; DisconnectDate: Timestamp; LogOnStartDate: Timestamp;
    BrokeringDuration: Integer; AuthenticationDuration: Integer;
    VMStartStartDate: Timestamp; VMStartEndDate: Timestamp; HdxStartDate: Timestamp; HdxEndDate: Timestamp;
    GpoStartDate: Timestamp; GpoEndDate: Timestamp; LogOnScriptsStartDate: Timestamp; LogOnScriptsEndDate: Timestamp;
    ProfileLoadStartDate: Timestamp; ProfileLoadEndDate: Timestamp; InteractiveStartDate: Timestamp; InteractiveEndDate: Timestamp;
  }
  entity ConnectionFailureLogs {
    key Id: Integer; SessionKey: UUID; FailureDate: Timestamp; UserId: Integer; ConnectionFailureEnumValue: Integer;
    MachineId: UUID; Machine: Association to Machines on Machine.Id = MachineId;
  }
  entity MachineFailureLogs { key Id: Integer; MachineId: UUID; FailureStartDate: Timestamp; FailureEndDate: Timestamp; FaultState: Integer; }
  entity SessionMetrics {
    key Id: Integer; CollectedDate: Timestamp; IcaRttMS: Integer;
    SessionId: UUID; Session: Association to Sessions on Session.SessionKey = SessionId;
  }
}
